"""Speed, memory and faults, measured as ratios within one run."""
