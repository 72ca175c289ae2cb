"""Reading our workbooks, and having LibreOffice calculate them."""

import re
import subprocess
import zipfile
from io import BytesIO

from python_calamine import CalamineWorkbook

from players.viewer import Viewer
from publishing.downloads.contents import Contents
from publishing.downloads.workbook import write_workbook
from tests import build

RULES, GAMES = "xl/worksheets/sheet2.xml", "xl/worksheets/sheet4.xml"
ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item></oor:items>"""


def workbook(pool):
    file = BytesIO()
    write_workbook(Contents(pool, Viewer.operator()), file)
    return file.getvalue()


def sheets(data):
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
            skip_empty_area=False, preserve_errors=True
        )
        for name in book.sheet_names
    }


def ratings(book):
    """{player's id: (rating, games)} by the formulas."""
    return {int(row[6]): (row[1], row[2]) for row in book["Ratings"][5:]}


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def typed_into(data, sheet, cell, value):
    files = parts(data)
    typed = (
        f' t="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f"><v>{value}</v>"
    )
    files[sheet], found = re.subn(
        rf'<c r="{cell}"[^>]*>.*?</c>', f'<c r="{cell}"{typed}</c>', files[sheet]
    )
    assert found == 1
    return zipped(files)


def recalculated(folder, *workbooks):
    """The sheets of each as LibreOffice works them out, with every stored value taken away."""
    soffice = build.program("soffice")
    settings = folder / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(ALWAYS_RECALCULATE)
    paths = [folder / f"{number}.xlsx" for number in range(len(workbooks))]
    for path, data in zip(paths, workbooks, strict=True):
        bare = {name: re.sub("</f><v>[^<]*</v>", "</f>", xml) for name, xml in parts(data).items()}
        path.write_bytes(zipped(bare))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *paths], check=True, capture_output=True, timeout=600)
    return [sheets((folder / "out" / path.name).read_bytes()) for path in paths]
