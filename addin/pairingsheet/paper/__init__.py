"""PDFs for the wall and for the record."""
