from burncard.cli.gc_tuning import collect_garbage_rarely as collect_rarely

__all__ = ["collect_rarely"]
