from burncard.cli.django_setup import club_named, django_running

__all__ = ["club_named", "django_running"]
