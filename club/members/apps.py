"""Loads what every app says about its personal data."""

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class MembersConfig(AppConfig):
    name = "club.members"

    def ready(self) -> None:
        autodiscover_modules("personal")
