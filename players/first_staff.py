def first_staff_path() -> str | None:
    return None
