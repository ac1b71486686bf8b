"""FIDE's Tournament Report File: TRF-16, TRF(x) and TRF-2026 in, TRF-2026 out."""

from pairingsheet.exchange.trf.gaps import trf_gaps
from pairingsheet.exchange.trf.reading import import_trf
from pairingsheet.exchange.trf.writing import trf_text

__all__ = ["import_trf", "trf_gaps", "trf_text"]
