"""The limits of the live board. Each is far above what play needs."""

MAX_BODY_BYTES = 4096
REQUESTS_PER_S = 5  # for each person
REQUEST_BURST = 40
MAX_PAGES_EACH = 8
MAX_PAGES = 500
MAX_CONNECTIONS = 700  # which leaves the bot some of the usual 1,024 files
MAX_WAITING_JOBS = 32  # to draw a picture for one page
IO_TIMEOUT_S = 20  # to send a request, or to take an answer or an event
IDLE_TIMEOUT_S = 30  # for a connection to begin its next request
