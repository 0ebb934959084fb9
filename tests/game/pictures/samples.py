import random

from PIL import Image


def photo(seed, size=(96, 72)):
    """Soft blotches of colour, different for each seed."""
    blotches = Image.frombytes("RGB", (8, 6), random.Random(seed).randbytes(8 * 6 * 3))
    return blotches.resize(size, Image.Resampling.BICUBIC)


def photo_folder(folder, count=8):
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        photo(number).save(folder / f"photo{number}.jpg")
    return folder
