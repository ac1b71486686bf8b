"""The ribbon add-in: its sources, its build, its installer and its entry point."""
