"""`python -m service` is `paipu`; it is how `paipu serve` starts its roles."""

from service.cli import main

main()
