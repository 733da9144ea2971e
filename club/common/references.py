"""Finds the rows that are still in use, without importing the apps that use them."""

from django.db.models import Exists, Model, OuterRef, Q


def is_referred_to(model: type[Model], *, but_by: type[Model] | None = None) -> Q:
    """Return a filter for the rows to which a row of any model other than `but_by` points."""
    referred = Q()
    for relation in model._meta.get_fields(include_hidden=True):
        other = relation.related_model
        if relation.auto_created and isinstance(other, type) and other is not but_by:
            field = relation.field.name  # type: ignore[union-attr]
            referred |= Q(Exists(other._base_manager.filter(**{field: OuterRef("pk")})))
    return referred
