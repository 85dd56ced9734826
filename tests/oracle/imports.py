"""Write one table as CSV, JSON and .xlsx into the current folder, with odd and bad files beside them."""
import datetime
import json
import random
import struct
import zipfile

import openpyxl
import pandas
from openpyxl.utils.datetime import CALENDAR_MAC_1904

random.seed(1)
ROWS = 60
table = pandas.DataFrame({
    "id": [f"r{i:03}" for i in range(ROWS)],
    "size": [round(random.gauss(5 * (i % 2), 1), 6) for i in range(ROWS)],
    "gaps": [None if i % 7 == 3 else random.randrange(9) / 4 for i in range(ROWS)],
    "town": [random.choice(["Köln", 'say "a", b', "#1", "x;y"]) for _ in range(ROWS)],
    "day": [datetime.date(2024, 2, 1) + datetime.timedelta(days=i % 4 * 14) for i in range(ROWS)],
})
known = pandas.DataFrame({"id": ["r000", "r001", "r004", "r005"], "label": ["low", "high", "low", "high"]})
sizes = pandas.DataFrame({"label": ["low", "high"], "count": [20, 40]})
with pandas.ExcelWriter("book.xlsx") as book:
    for name, frame in {"data": table, "known": known, "sizes": sizes, "ids": table[["id"]]}.items():
        frame.to_csv(f"{name}.csv", index=False)
        frame.to_excel(book, sheet_name=name.title(), index=False)
        plain = frame.astype({"day": str}) if "day" in frame else frame
        plain.to_json(f"{name}.jsonl", orient="records", lines=True)
        plain.to_json(f"{name}.json", orient="records", indent=2)
with pandas.ExcelWriter("cover.xlsx") as book:
    pandas.DataFrame({"Notes": ["The data is on the next sheet"]}).to_excel(book, sheet_name="Read me", index=False)
    table.to_excel(book, sheet_name="Data", index=False)
table.to_excel("placed.xlsx", index=False, startrow=2, startcol=3)
with open("python.jsonl", "w") as out:
    for i, row in enumerate(table.astype({"day": str}).to_dict("records")):
        print(json.dumps(dict(reversed(row.items())) if i else row), file=out)

for name in "1900", "1904":
    book = openpyxl.Workbook()
    if name == "1904":
        book.epoch = CALENDAR_MAC_1904
    sheet = book.active
    sheet.append(["id", "x"])
    for value, code in [(datetime.date(2024, 2, 29), "d-mmm-yy"), (datetime.date(1904, 1, 2), "[$-409]mmmm\\ yyyy"),
                        (datetime.datetime(1999, 12, 31, 23, 59, 59), "m/d/yy h:mm"), (datetime.time(6, 30), "h:mm"),
                        (7, "000"), (2.5, '0.0 "days"'), (1.75, "[h]:mm"), (12, "[Red]0.00E+00"), (True, "General")]:
        sheet.append([value, 1])
        sheet.cell(sheet.max_row, 1).number_format = code
    book.save(f"{name}.xlsx")


def workbook(name, rows, strings="", prologue=""):
    """A workbook in forms that openpyxl does not write."""
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", '<x:workbook><x:sheets><x:sheet name="Old" state="hidden" r:id="a"/>'
                         '<x:sheet name="S" r:id="b"/></x:sheets></x:workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels", '<Relationships><Relationship Id="a" Type="/worksheet" '
                         'Target="none.xml"/><Relationship Id="b" Type="/worksheet" Target="/xl/s.xml"/>'
                         '<Relationship Id="c" Type="/sharedStrings" Target="t.xml"/></Relationships>')
        archive.writestr("xl/t.xml", f"<sst>{strings}</sst>")
        archive.writestr("xl/s.xml", f"{prologue}<worksheet><sheetData>{rows}</sheetData></worksheet>")


def text(words):
    return f'<c t="inlineStr"><is><t>{words}</t></is></c>'


def restate_size(source, name, size):
    data = bytearray(open(source, "rb").read())
    struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, size)
    open(name, "wb").write(data)


HEAD = f"<row>{text('id')}{text('x')}{text('label')}</row>"
workbook("cells.xlsx", HEAD
         + '<row><c t="s"><v>0</v></c><c><f>1+1</f><v>2</v></c><c t="e"><f>NA()</f><v>#N/A</v></c></row>'
         + '<row r="9"><c><v>12345678901234567891</v></c><c><v>4</v></c><c><v>0.10000000000000001</v></c></row>'
         + '<row><c t="str"><f>A1</f><v>a_x005F_x0041_ &amp; b</v></c><c r="C10" t="b"><v>0</v></c></row>',
         "<si><r><t>ri</t></r><r><t>ch</t></r><rPh><t>sound</t></rPh></si>")
workbook("word.xlsx", HEAD + f"<row>{text('a&#10;b')}<c><v>0</v></c></row>" + "".join(
    f"<row>{text(i)}{text('oops' if i == 5 else i)}</row>" for i in range(3, 30)))
workbook("formula.xlsx", HEAD + '<row><c r="AB2"><f>1+1</f><v/></c></row>')
workbook("string.xlsx", '<row><c t="s"><v>3</v></c></row>')
workbook("corner.xlsx", HEAD + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')
workbook("repeated.xlsx", "<row>" + '<c t="s"><v>0</v></c>' * 9000 + "</row>", f"<si><t>{'a' * 1000000}</t></si>")
workbook("deep.xlsx", "<a>" * 100000)
workbook("long.xlsx", f"<row r='{' ' * 5000000}'/>")
workbook("entities.xlsx", HEAD, prologue='<!DOCTYPE a [<!ENTITY b "c">]>')
workbook("empty.xlsx", "")
restate_size("cells.xlsx", "bomb.xlsx", 2**32 - 2)
restate_size("long.xlsx", "liar.xlsx", 100)
with zipfile.ZipFile("sheet.ods", "w") as archive:
    archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
