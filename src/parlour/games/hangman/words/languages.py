"""The languages that hangman knows. This is only data, so that a menu can load it at no cost."""

from typing import NamedTuple

from parlour.core.errors import ParlourError

USUAL = "en"
A_TO_Z = "abcdefghijklmnopqrstuvwxyz"


class Language(NamedTuple):
    name: str
    # Each of these is a letter of its own. Any other letter with an accent counts as its plain one.
    alphabet: str = A_TO_Z


LANGUAGES = {
    "en": Language("English"),
    "fr": Language("French"),
    "de": Language("German"),
    "es": Language("Spanish", "abcdefghijklmnñopqrstuvwxyz"),
    "ar": Language("Arabic", "ءابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"),
    "cs": Language("Czech", "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž"),
    "da": Language("Danish", A_TO_Z + "æøå"),
    "nl": Language("Dutch"),
    "fi": Language("Finnish", A_TO_Z + "åäö"),
    "el": Language("Greek", "αβγδεζηθικλμνξοπρστυφχψω"),
    "he": Language("Hebrew", "אבגדהוזחטיכלמנסעפצקרשת"),
    "hi": Language("Hindi", "अआइईउऊऋएऐऑओऔकखगघङचछजझञटठडढणतथदधनपफबभमयरलवशषसहािीुूृेैॉोौँंः़्"),
    "is": Language("Icelandic", "aábcdðeéfghiíjklmnoópqrstuúvwxyýzþæö"),
    "it": Language("Italian"),
    "no": Language("Norwegian", A_TO_Z + "æøå"),
    "pl": Language("Polish", "aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"),
    "pt": Language("Portuguese"),
    "ru": Language("Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
    "sv": Language("Swedish", A_TO_Z + "åäö"),
    "th": Language("Thai", "กขฃคฅฆงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรฤลวศษสหฬอฮะัาำิีึืุูเแโใไๆ็่้๊๋์"),
    "tr": Language("Turkish", "abcçdefgğhıijklmnoöpqrsştuüvwxyz"),
    "uk": Language("Ukrainian", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"),
}
# The names of the languages that Parlour has words for, by code.
BUNDLED = {code: LANGUAGES[code].name for code in ("en", "fr", "de", "es")}

_OTHER_NAMES = {"nb": "no", "nn": "no"} | {each.name.lower(): code for code, each in LANGUAGES.items()}


def language_code(text: str) -> str:
    """Return the code of a language that someone writes as `fr`, `FR`, `fr_CA` or `French`."""
    name = text.strip().lower().replace("-", "_").partition("_")[0]
    code = _OTHER_NAMES.get(name, name)
    if code not in LANGUAGES:
        raise ParlourError(f"the language {text[:40]!r} is none of {', '.join(sorted(LANGUAGES))}")
    return code
