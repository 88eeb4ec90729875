"""The entry point of the frozen program."""

from multiprocessing import freeze_support

from workbench.cli.main import main

freeze_support()  # the workers of `hexapla batch` are this same program, started again
main()
