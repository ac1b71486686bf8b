"""Other programs' files: player lists, TRF, EGD results, CSV, HTML and mail."""
