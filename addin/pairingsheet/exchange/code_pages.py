"""Which code page an older text file is in.

General detectors need running prose, and a player list may have one accented letter. So each
reading is judged as names: how usual its letters are in some language, and where they stand.
"""

import re
from collections import Counter
from itertools import pairwise

from pairingsheet.event.problems import Problem, Refused

# Each language's letters beyond ASCII: those frequent in names, then the rarer ones.
_WESTERN = (
    ("äöüßé", ""),
    ("éèçëïô", "êâîûùàüœÿ"),
    ("áéíóúñ", "üàèòçï"),
    ("áéíóúãçâêô", "õà"),
    ("òàùìé", "è"),
    ("åøæöäé", "ü"),
    ("áéíóúö", "ðþýæ"),
    ("õäöü", "šž"),
)
_CENTRAL = (
    ("áéíýčěřšžů", "ďňťúóľĺŕôäüö"),
    ("ąćęłńóśżź", ""),
    ("áéíóöőúüű", ""),
    ("čćšžđ", ""),
    ("ăâîşţ", ""),
)
# Code page: how unusual it is, and its languages.
_CODE_PAGES: dict[str, tuple[float, tuple[tuple[str, str], ...]]] = {
    "cp1252": (0, _WESTERN),
    "cp1250": (0.4, _CENTRAL),
    "cp1251": (0.4, (("абвгдеиклмнопрстувчшйяьіх", "жзфцщъыэюёїєґўјљњћђџ"),)),
    "cp1253": (0.5, (("αάβγδεέηήιίκλμνοόπρσςτυύωώχ", "ζθξφψϊϋΐ"),)),
    "cp1254": (0.6, (("çğıİöşü", "âî"),)),
    "cp1257": (1.6, (("āēīūčšžņļķģ", ""), ("ėčšžū", "ąęįų"))),
    "mac_roman": (1.6, _WESTERN),
    "cp850": (1.8, _WESTERN),
    "iso8859_2": (1.8, _CENTRAL),
}
_PUNCTUATION = "\xa0’‘“”„–—…½€°´«»·№"
_MISPLACED = re.compile(
    r"[a-z][\u0370-\u04ff]|[\u0370-\u04ff][a-z]"  # two alphabets in one word
    r"|[\xdf-\u017f](?=[^\x00-\x7f]{3})|[^\w\x00-\xa0]{2}"  # no Latin name is so spelt
    r"|ς\w|σ\b|\b[ьыъßðńąęěů]|[άέήίόύώ]\w*[άέήίόύώ]"
    r"|[aeiouáí]è|è[aeiouáíý]|èk|[^aeiouln\W]ù\w|ì\w|ø[aiíá]|[aáíiou]ø|[iíáa]æ|ñsk"
    r"|\bč[^aeiouáéíýrlm]|[^aeiouáéíěýnrlkvjmbp\W]č[^aeiouáéíý\W]|[^aeiouáé\W]ř[^aeiouáéíý\W]"
    r"|\w[^aeiouyó\W]ń|[^aeiouy\W]ć|ń[aeiou]|ăo|[aeiou]ý|ý[lnz]"
)
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_CLOSE_CALL = 1.0


def decode_code_page(data: bytes, name: str) -> tuple[str, str]:
    """Return the likeliest text, and a note if another reading was nearly as likely."""
    found = dict.fromkeys(word[:40] for word in _WORD.findall(data) if not word.isascii())
    words = b" ".join(list(found)[:500])
    readings = []
    for page, (rarity, languages) in _CODE_PAGES.items():
        try:
            data.decode(page)
        except UnicodeDecodeError:
            continue
        readings.append((rarity + _doubt(words.decode(page), languages), page))
    readings.sort()
    doubt, page = readings[0]
    letters = sum(byte > 127 for byte in words)
    if doubt > 6 + letters:  # worse than names from all over the code page would be
        problem = (
            "The encoding of this file cannot be told, so names would come out wrong. "
            'Save it again as "CSV UTF-8" or as an Excel workbook.'
        )
        raise Refused(Problem(name, problem))
    rivals = [other for score, other in readings[1:] if score < doubt + _CLOSE_CALL]
    for rival in rivals:
        for word in words.split(b" "):
            if word.decode(page) != word.decode(rival):
                return data.decode(page), (
                    f'{name} does not say its encoding: "{word.decode(page)}" could also be '
                    f'"{word.decode(rival)}". Check the names with accents.'
                )
    if doubt > 1 + letters / 3:
        example = words.split(b" ")[0].decode(page)
        return data.decode(page), f'{name} does not say its encoding. Check names like "{example}".'
    return data.decode(page), ""


def _doubt(words: str, languages: tuple[tuple[str, str], ...]) -> float:
    """Return a penalty for how unlike names in these languages the words are."""
    letters = Counter(c if c == "İ" else c.lower() for c in words if not c.isascii())
    anywhere = "".join(frequent + rare for frequent, rare in languages)

    def cost(letter: str, frequent: str, rare: str) -> float:
        if letter in frequent:
            return 0
        if letter in rare or letter in _PUNCTUATION:
            return 0.7
        if letter in anywhere:  # an international field
            return 1
        return 3 if letter.isalpha() else 5

    spelling = min(
        sum(count * cost(letter, *language) for letter, count in letters.items())
        for language in languages
    )
    odd_capitals = sum(
        before.islower() and after.isupper() and not (before + after).isascii()
        for before, after in pairwise(words)
    )
    odd_starts = sum(word[0].islower() and not word[0].isascii() for word in words.split())
    return spelling + 3 * odd_capitals + odd_starts + 3 * len(_MISPLACED.findall(words.lower()))
