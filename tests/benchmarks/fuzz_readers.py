"""Damages sample files at random and imports each. Anything but a stored text or a HexaplaError is a fault.

python tests/benchmarks/fuzz_readers.py SAMPLES [--rounds 100] [--seed 0] [--keep FOLDER]
"""

import argparse
import io
import random
import re
import sqlite3
import struct
import sys
import tempfile
import traceback
import zipfile
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from lxml import etree
from sqlite_utils import Database

from workbench.formats.reading import ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError
from workbench.project.checking import check_library, check_records
from workbench.project.editor import Editor
from workbench.project.schema import SCHEMA

LARGEST = 20_000  # bytes; longer samples are thinned
ODD = [
    "",
    " ",
    "0",
    "-1",
    "1-",
    "9-2",
    "1-999999",
    "1.5",
    "1e999",
    "nan",
    "²",
    "٣",
    "9" * 5000,
    "x",
    "a.b.c.d",
    ",",
    "_",
]
ODD += ["#", "../..", "1,2 3", "𐌰", "\u0301", "{", "(", "%s", "\\", "|", '"', "\t", "\n", ":", "=", "*"]


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def own_samples():
    """Of the formats that a folder of samples tends to lack."""
    word = {
        "document": """<w:body><w:p><w:pPr><w:pStyle w:val="A"/><w:outlineLvl w:val="1"/></w:pPr><w:r><w:t>Vita</w:t>
            </w:r></w:p><w:p><w:r><w:rPr><w:i w:val="1"/></w:rPr><w:t>He came.</w:t><w:sym w:char="F061"/>
            <w:footnoteReference w:id="2"/></w:r></w:p></w:body>""",
        "styles": '<w:style w:styleId="A"><w:basedOn w:val="B"/></w:style><w:style w:styleId="B"/>',
        "footnotes": '<w:footnote w:id="2"><w:p><w:r><w:t>Or went.</w:t></w:r></w:p></w:footnote>',
    }
    verse = b'The <w lemma="strong:G976">book</w><note>No</note>'
    conf = "[My]\nDataPath=./my/\nModDrv=zText\nBlockType=BOOK\nCompressType=ZIP\nSourceType=OSIS\n"
    sword = {
        "mods.d/my.conf": conf,
        "my/nt.bzv": bytes(40) + struct.pack("<IIH", 0, 0, len(verse)),
        "my/nt.bzs": struct.pack("<III", 0, len(zlib.compress(verse)), 0),
        "my/nt.bzz": zlib.compress(verse),
    }
    return {
        "own.docx": zipped({f"word/{n}.xml": f'<w:{n} xmlns:w="urn:w">{xml}</w:{n}>' for n, xml in word.items()}),
        "own.zip": zipped(sword),
        "own.csv": 'number,lemma,glosses,definition\nG3056,λόγος,"word, speech",a saying\nH1,אב,father,\n'.encode(),
        "own.txt": "".join(f"Mark 1:{n} And he came home.\n" for n in range(1, 12)).encode(),
    }


def thinned(data):
    if len(data) <= LARGEST:
        return data
    if data.startswith(b"PK"):
        return repacked(data, thinned)
    if (root := parsed(data)) is None:
        return data if b"\0" in data or data.startswith(b"%PDF") else data[:LARGEST].rpartition(b"\n")[0]
    for most in (40, 20, 12, 8, 6):
        for element in list(root.iter()):
            del element[most:]
        if len(data := etree.tostring(root, encoding="utf-8")) <= LARGEST:
            break
    return data


def parsed(data):
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError:
        return None


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: change(archive.read(name)) for name in archive.namelist()})


def mutated(data, chance):
    """Mostly in ways that keep the syntax, so that the damage gets past the parser."""
    if not data or chance.random() < 0.2:
        return with_bytes_changed(data, chance)
    if data.startswith(b"PK"):
        return repacked(data, lambda member: mutated(member, chance) if chance.random() < 0.5 else member)
    if (root := parsed(data)) is not None:
        return with_elements_changed(root, chance)
    parts = re.split(rb"(\W)", data)
    filled = [at for at, part in enumerate(parts) if part]
    for at in chance.choices(filled, k=chance.choice((1, 3, 20))) + chance.choices(filled[:40], k=chance.randrange(2)):
        parts[at] = chance.choice((chance.choice(ODD).encode(), chance.choice(parts)))
    return b"".join(parts)


def with_bytes_changed(data, chance):
    at = chance.randrange(len(data) + 1)
    at = chance.choice((at, max(len(data) - at % 200, 0)))  # a zip's directory is at its end
    ending = chance.choice((b"", data[at + 1 :], data[at + 1 :], data[at + 50 :], data[at // 2 :]))
    return data[:at] + chance.randbytes(1) + ending


def with_elements_changed(root, chance):
    by_tag = defaultdict(list)
    for element in root.iter(etree.Element):
        by_tag[element.tag].append(element)
    for _ in range(chance.choice((1, 3, 12))):
        one, other = (chance.choice(by_tag[tag]) for tag in chance.choices(list(by_tag), k=2))
        kind = chance.randrange(9)
        if kind < 3 and one.attrib:
            one.set(chance.choice(one.keys()), chance.choice([*ODD, *other.values()]))
        elif kind == 3 and one.attrib:
            del one.attrib[chance.choice(one.keys())]
        elif kind == 4:
            one.text = chance.choice(ODD)
        elif kind == 5:
            one.clear()
        elif one.getparent() is None:
            continue
        elif kind == 6:
            one.tag = other.tag
        elif kind == 7:
            one.getparent().remove(one)
        elif one not in (other, *other.iterancestors()):
            other.append(one)
    return etree.tostring(root, encoding="utf-8")


def imported(path, segmentation=Segmentation.AUTO):
    reading = read_document(path, ReadOptions(segmentation=segmentation))
    database = Database(sqlite3.connect(":memory:"))
    try:
        database.executescript(SCHEMA)
        editor = Editor(database)
        for document in (reading.document, *reading.others):
            editor.add_document(replace(document, text=replace(document.text, name=str(document.text.id))))
        for linked in reading.results:
            editor.put_result(replace(linked.result, name=str(linked.result.id)))
            editor.insert_links(linked.result.id, linked.links)
        check_library(database, path)
        check_records(database, path)
    except HexaplaError as error:
        raise AssertionError(f"the reader made records that a project refuses: {error}") from error
    finally:
        database.close()
    return reading.format


def samples_by_format(folder, scratch):
    samples = defaultdict(list)
    files = {path.name: thinned(path.read_bytes()) for path in sorted(folder.rglob("*")) if path.is_file()}
    files |= own_samples()
    for name, data in files.items():
        (scratch / name).write_bytes(data)
    for name, data in files.items():
        try:
            samples[imported(scratch / name)].append((name, data))
        except HexaplaError:
            continue
    return samples


def fuzz(folder, scratch, rounds, seed, keep=None):
    """The outcomes by format, and the faults by the place where they were raised."""
    outcomes, faults = defaultdict(Counter), Counter()
    for format, samples in samples_by_format(folder, scratch).items():
        for number in range(rounds):
            chance = random.Random(f"{seed} {format} {number}")
            name, sound = chance.choice(samples)
            (scratch / name).write_bytes(data := mutated(sound, chance))
            try:
                imported(scratch / name, chance.choice([Segmentation.AUTO, *Segmentation]))
                outcomes[format]["read"] += 1
            except HexaplaError:
                outcomes[format]["refused"] += 1
            except Exception as error:
                outcomes[format]["faults"] += 1
                frames = traceback.extract_tb(error.__traceback__)
                place = ([frame for frame in frames if "workbench" in frame.filename] or frames)[-1]
                faults[f"{format}: {Path(place.filename).name}:{place.lineno} {type(error).__name__}"] += 1
                if keep:
                    (keep / f"{number}-{name}").write_bytes(data)
                    print(f"{number}-{name}: {place.line} {str(error)[:150]}", flush=True)
            (scratch / name).write_bytes(sound)  # another sample may name it
    return outcomes, faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("--rounds", type=int, default=100, help="for each format")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the files that caused faults")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        outcomes, faults = fuzz(options.samples, Path(scratch), options.rounds, options.seed, options.keep)
    for format, counts in {**outcomes, "all": sum(outcomes.values(), Counter())}.items():
        print(f"{format:10} {counts['read']:5} read {counts['refused']:5} refused {counts['faults']:5} faults")
    print(*(f"{count:4} {fault}" for fault, count in faults.items()), sep="\n")
    sys.exit(bool(faults))
