"""What the platform's pages show of a game, without naming it."""

import json
from typing import Any

from django import template
from django.template import TemplateDoesNotExist
from django.templatetags.static import static
from django.utils.safestring import SafeString

from engine import games
from engine.games import GameType

register = template.Library()


@register.simple_tag(takes_context=True)
def game_part(context: template.Context, game_type: GameType, name: str, /, **extra: Any) -> str:
    """The game's own template of this name, or else the engine's default, or else nothing."""
    assert context.template is not None
    try:
        part = context.template.engine.select_template(
            [f"{folder}/{name}.html" for folder in (*game_type.part_folders, "engine/parts")]
        )
    except TemplateDoesNotExist:
        return ""
    with context.push(game_type=game_type, **extra):
        return SafeString(part.render(context).strip())


@register.simple_tag
def installed_games(mode: str = "") -> list[GameType]:
    return games.fitting(mode) if mode else list(games.installed().values())


@register.simple_tag
def offered_games(mode: str = "") -> list[GameType]:
    return [each for each in installed_games(mode) if each.is_on]


@register.filter
def asset(game_type: GameType, name: str) -> str:
    return static(f"{game_type.folder}/{name}")


@register.simple_tag
def game_modules() -> str:
    """For the Verify button, which picks one by a record's `game`."""
    return json.dumps({each.key: asset(each, "game.js") for each in installed_games()})


@register.filter
def for_game(address: str, game_type: GameType | None) -> str:
    """The address of a page that is about the default game unless it is told of another."""
    return f"{address}?game={game_type.key}" if game_type and not game_type.is_default else address
