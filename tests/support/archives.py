"""Archives built in memory from `{name: content}`."""

import io
import struct
import tarfile
import zipfile
import zlib

import py7zr


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def handmade_zip(name: bytes, packed, *, content=None, method=0, size=None, flags=0):
    """One member, with fields that zipfile would not write."""
    content = packed if content is None else content
    sizes = (zlib.crc32(content), len(packed), len(content) if size is None else size)
    fields = struct.pack("<5H3I2H", 20, flags, method, 0, 33, *sizes, len(name), 0)
    member = b"PK\3\4" + fields + name + packed
    directory = b"PK\1\2\x14\0" + fields + bytes(14) + name
    return member + directory + b"PK\5\6" + struct.pack("<4x2H2I2x", 1, 1, len(directory), len(member))


def sevenzip_of(members, **options):
    file = io.BytesIO()
    with py7zr.SevenZipFile(file, "w", **options) as archive:
        for name, content in members.items():
            archive.writestr(content, name)
    return file.getvalue()


def tar_of(members, compression=""):
    """A member whose content is text is a symbolic link to that path."""
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, str):
                info.type, info.linkname, content = tarfile.SYMTYPE, content, b""
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return file.getvalue()


def rar4_with_noise(version, size=1000):
    """One member that claims to be compressed by this version of RAR."""
    member = struct.pack("<BHHIIB8xBBHI", 0x74, 0x8000, 37, 256, size, 2, version, 0x33, 5, 0x20)
    return _rar4(0, member + b"a.nes") + bytes(range(256))


def rar4_volumes(content, count):
    """`a.sfc`, stored, in so many volumes. Each piece has its own CRC, but the last that of the whole."""
    size, volumes = -(-len(content) // count), []
    for number in range(count):
        piece, more = content[number * size :][:size], number < count - 1
        sizes = (len(piece), len(content), 2, zlib.crc32(piece if more else content))
        member = struct.pack(
            "<BHHIIBI4xBBHI", 0x74, 0x8000 | bool(number) | 2 * more, 37, *sizes, 29, 0x30, 5, 0x20
        )
        end = _rar4_header(struct.pack("<BHH", 0x7B, 0x4000 | more, 7))
        volumes.append(_rar4(1 if number else 0x101, member + b"a.sfc") + piece + end)
    return volumes


def _rar4(flags, member):
    return b"Rar!\x1a\x07\0" + _rar4_header(struct.pack("<BHH6x", 0x73, flags, 13)) + _rar4_header(member)


def _rar4_header(header):
    return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header


def rar5_of(members):
    """Stored members, from rarlab.com's "RAR 5.0 archive format"."""
    blocks = [b"Rar!\x1a\x07\x01\x00", _rar5_block(b"\1\0\0")]
    for name, content in members.items():
        size, crc32 = _varint(len(content)), struct.pack("<I", zlib.crc32(content))
        place = _varint(0o100644) + crc32 + b"\0\1" + _varint(len(name.encode())) + name.encode()
        blocks += [_rar5_block(b"\2\2" + size + b"\4" + size + place), content]
    return b"".join([*blocks, _rar5_block(b"\5\0\0")])


def _rar5_block(header):
    header = _varint(len(header)) + header
    return struct.pack("<I", zlib.crc32(header)) + header


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
