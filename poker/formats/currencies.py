"""Currency signs, as hand histories write them."""

from typing import Final

PLAY_MONEY: Final = "play money"
CODES: Final = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "₩": "KRW", "₮": "USDT"}
SIGNS: Final = {code: sign for sign, code in CODES.items()}
