"""Workbooks, written by libraries other than the one that reads them."""

import io

import openpyxl
from odf import opendocument, table, text


def xlsx(*sheets):
    """Each sheet is a list of rows."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Week {number}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(*sheets):
    book, file = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for number, rows in enumerate(sheets, 1):
        sheet = table.Table(name=f"Week {number}", parent=book.spreadsheet)
        for row in rows:
            line = table.TableRow(parent=sheet)
            for value in row:
                text.P(text=str(value), parent=table.TableCell(valuetype="string", parent=line))
    book.write(file)
    return file.getvalue()
