"""TRF files, read as for `pair EVENT.trf`: what cannot be paired as it stands is refused."""

from pairingsheet.exchange.trf.reading import import_trf, import_trf_text


def read_trf(path):
    return import_trf(path, for_pairing=True).event


def event_of(text, file_name):
    return import_trf_text(text, file_name, for_pairing=True).event
