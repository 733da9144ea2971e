"""An upload, with its kept files, its parts and the notes of its report."""

import uuid
from typing import Self

from django.db import models
from django.urls import reverse

from club.common.caller import Caller
from club.common.owned import ClubOwnedQuerySet
from club.hands.models.hands import Hand
from club.members.models import Club, Member, Player


class ImportStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    UNDOING = "undoing"
    UNDONE = "undone"


class ImportQuerySet(ClubOwnedQuerySet["Import"]):
    def visible_to(self, caller: Caller) -> Self:
        """Keep only the imports of the caller's own clubs, even where a club is public."""
        return self.in_clubs_of(caller)

    def pending(self) -> Self:
        return self.filter(status__in=Import.PENDING)


class Import(models.Model):
    """One upload, of any number of files."""

    PENDING = (ImportStatus.QUEUED, ImportStatus.RUNNING, ImportStatus.UNDOING)

    id = models.AutoField(primary_key=True)
    public_id = models.UUIDField(default=uuid.uuid4, unique=True)
    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    member = models.ForeignKey(Member, models.RESTRICT, related_name="imports")
    # Whose export this is, where the uploader has said so.
    hero = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    name = models.TextField()
    encoding = models.CharField(max_length=40, blank=True, default="")  # empty: guess for each file
    status = models.CharField(max_length=8, choices=ImportStatus, default=ImportStatus.QUEUED)
    counts = models.JSONField(default=dict)
    reading = models.SmallIntegerField(default=1)  # how many times it has been read
    # It holds hands of games that were unsupported when it was read.
    awaits_rereading = models.BooleanField(default=False, db_default=False)
    part_count = models.IntegerField(default=0)
    parts_done = models.IntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(auto_now=True)
    undone_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")

    objects = ImportQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status"], name="import_by_status")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("hands:import", args=[self.public_id])

    @property
    def is_pending(self) -> bool:
        return self.status in self.PENDING

    def has_originals(self) -> bool:
        """Say whether every file is still kept. Reading only some would drop the rest's hands."""
        erased = self.files.filter(refusal__3=ImportFile.ERASED)
        return self.blocks.exists() and not erased.exists()

    @property
    def percent(self) -> int:
        if not self.is_pending:
            return 100
        return 100 * self.parts_done // self.part_count if self.part_count else 0


class ImportFile(models.Model):
    """Where one original lies in its import's blocks."""

    ERASED = "erased"
    """This is the code of its refusal once it is deleted for naming an anonymised player."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="files")
    number = models.IntegerField()
    name = models.TextField()
    offset = models.BigIntegerField()
    size = models.BigIntegerField()
    refusal = models.JSONField(null=True)  # the Unreadable of a file that could not be opened

    def __str__(self) -> str:
        return self.name


class Block(models.Model):
    """A stretch of an import's files laid end to end, compressed alone so that workers can seek."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="blocks", db_index=False)
    number = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_block")]

    def __str__(self) -> str:
        return f"Block {self.number}"


class ImportPart(models.Model):
    """One task's share of an import. The row is deleted with its last batch of hands."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="parts")
    pieces = models.JSONField()  # each a file's number, then a `formats.Piece`
    items_done = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"Part {self.pk}"


class ImportNote(models.Model):
    """A line of an import's report. `message` and `quote` may repeat the original."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="notes")
    file = models.ForeignKey(ImportFile, models.CASCADE, related_name="notes")
    index = models.IntegerField()
    line = models.IntegerField(null=True)
    number = models.TextField(blank=True)  # the source's id for the hand
    status = models.CharField(max_length=12)  # the audit's, or "conflict"
    code = models.CharField(max_length=40)
    rule = models.CharField(max_length=8, blank=True)
    message = models.TextField()
    quote = models.TextField(blank=True)
    hand = models.ForeignKey(Hand, models.SET_NULL, null=True, related_name="notes")

    def __str__(self) -> str:
        return f"{self.status} at line {self.line}"
