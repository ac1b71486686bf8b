"""The tables that people read, whether on a sheet, on paper or on a page."""
