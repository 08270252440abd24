"""What the dashboard shows, whether it is served or written to a file."""

# How many posts a report file lists unless told.
REPORT_ROWS = 2000
