"""Uploads and packs for tests."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from game.models import Pack
from game.packs import publishing, reading, uploading
from tests.game.pictures.samples import photo


def jpeg(seed, size=(96, 72)):
    photo(seed, size).save(encoded := BytesIO(), "JPEG")
    return encoded.getvalue()


def photos(seeds):
    return [SimpleUploadedFile(f"photo{seed}.jpg", jpeg(seed)) for seed in seeds]


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(encoded := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return encoded.getvalue()


def publish(pack):
    return publishing.publish(pack, last_seen=pack.files.latest("pk").pk)


def published_pack(name="Birds", count=8):
    pack, now = Pack.objects.create(name=name), timezone.now()
    for upload in photos(range(count)):
        uploading.add(pack, upload.name, upload, size=upload.size, now=now)
    while reading.step(str(pack.pk), now):
        pass
    publish(pack)
    return pack
