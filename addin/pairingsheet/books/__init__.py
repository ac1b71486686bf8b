"""Where cells live: a workbook file, or a workbook open in Excel."""
