"""A league's arithmetic: places, points and standings. Points are integer hundredths."""
