"""The results file of the European Go Database (.h9)."""

from pairingsheet.exchange.egd.gaps import egd_gaps
from pairingsheet.exchange.egd.reading import import_egd
from pairingsheet.exchange.egd.writing import egd_text

__all__ = ["egd_gaps", "egd_text", "import_egd"]
