from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also collect the texts that the browser's verifiers and rules throw, which need no mark."""

    def process_files(self, file_list: list[makemessages.TranslatableFile]) -> None:
        if self.domain == "djangojs":
            thrown = ("Disagreement", "Foul", "insist:2")
            self.xgettext_options = [*self.xgettext_options, *(f"--keyword={each}" for each in thrown)]
        super().process_files(file_list)
