"""Cells to event and event to cells: a module for each sheet."""
