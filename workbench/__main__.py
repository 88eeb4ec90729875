"""`python -m workbench` is the `hexapla` command."""

from workbench.cli.main import main

main()
