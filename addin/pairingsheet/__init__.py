"""A tournament manager for organizers who live in Excel."""
