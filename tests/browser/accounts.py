from playwright.sync_api import expect

from tests.factories import PASSWORD


def sign_up(page, name):
    """Make an account, and leave the page logged in at home. A name has 3 to 20 characters."""
    page.goto("/accounts/signup/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Email", exact=True).fill(f"{name}@example.com")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("link", name=name)).to_be_visible()
