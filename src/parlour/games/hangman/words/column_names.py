"""What people call the columns of a vocabulary table, in several languages."""

import re

from parlour.games.hangman.words.languages import LANGUAGES

WORD, CLUE, OTHER = "word", "clue", "other"  # a column's roles. A language's code is a role too.

# One of these names is enough to make a first row a header.
_SURE = {
    WORD: "word words mot mots wort wörter vokabel vokabeln palabra palabras parola palavra woord",
    CLUE: """clue clues hint hints definition definitions meaning translation indice définition traduction
        hinweis bedeutung übersetzung pista definición significado traducción
        traduzione tradução vertaling""",
    "ar": "arabe arabisch árabe العربية",
    "cs": "tchèque tschechisch checo čeština",
    "da": "danois dänisch danés dansk",
    "de": "deutsch allemand alemán tedesco alemão duits tyska niemiecki немецкий",
    "el": "grec griechisch griego ελληνικά",
    "en": "anglais englisch inglés inglese inglês engels engelska angielski английский",
    "es": "español espanol castellano espagnol spanisch spagnolo espanhol spaans spanska испанский",
    "fi": "finnois finnisch finés suomi",
    "fr": "français francais französisch francés francese francês frans franska французский",
    "he": "hébreu hebräisch hebreo עברית",
    "is": "islandais isländisch islandés íslenska",
    "it": "italiano italien italienisch",
    "nl": "nederlands néerlandais niederländisch neerlandés",
    "no": "norsk norvégien norwegisch noruego",
    "pl": "polski polonais polnisch polaco",
    "pt": "português portugais portugiesisch portugués",
    "ru": "русский russe russisch ruso",
    "sv": "svenska suédois schwedisch sueco",
    "tr": "türkçe turc türkisch turco",
    "uk": "українська ukrainien ukrainisch ucraniano",
}
# These may well be words to play, so it takes two.
_LIKELY = {
    WORD: """term terms front spelling vocabulary vocab phrase answer expression
        terme vocabulaire begriff término""",
    CLUE: "back question description explanation sens erklärung",
    OTHER: """id nr number unit lesson week chapter level topic theme category type class pos gender article
        plural example examples sentence note notes tag tags deck pronunciation ipa audio image
        exemple genre leçon beispiel lektion wortart artikel ejemplo género lección""",
}

_SURE_ROLES = {name: role for role, names in _SURE.items() for name in names.split()}
_SURE_ROLES |= {language.name.lower(): code for code, language in LANGUAGES.items()}
_ROLES = {name: role for role, names in _LIKELY.items() for name in names.split()}
_ROLES |= {code: code for code in LANGUAGES} | _SURE_ROLES


def roles_of(cell: str) -> set[str]:
    """Say what a name tells of its column. "French word" has two roles, and "French fries" none."""
    parts = _parts(cell)
    roles = {_ROLES[part] for part in parts} if all(part in _ROLES for part in parts) else set()
    return {OTHER} if OTHER in roles else roles  # as in "word type" and "French example"


def is_sure_name(cell: str) -> bool:
    return bool(roles_of(cell)) and any(part in _SURE_ROLES for part in _parts(cell))


def _parts(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", cell[:100].lower())
