from api.tables.serializers.tables import TableSerializer

__all__ = ["TableSerializer"]
