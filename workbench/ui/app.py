"""Starts the application."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from workbench.ui.window import Window

# The interface gives up the GIL at each row that it reads and many Qt calls, and waits this long to get it back.
_SWITCH_SECONDS = 0.0002
_COLLECTION_MILLISECONDS = 50


def run(path: Path | None) -> int:
    window = start(path)

    def leave() -> None:
        window.jobs.finish()
        window.close()
        QApplication.exit()

    # A system that shuts down sends this, and the next sitting should still begin where this one ended.
    signal.signal(signal.SIGTERM, lambda *_: QTimer.singleShot(0, window, leave))
    status = QApplication.exec()
    window.jobs.finish()
    return status


def start(path: Path | None) -> Window:
    """Show the window, and leave the event loop to the caller."""
    application = QApplication.instance() or QApplication(["Hexapla"])
    QApplication.setStyle("Fusion")  # the one style that follows a palette on every platform
    QApplication.setDesktopFileName("hexapla")  # Wayland takes the icon from the desktop entry
    window = Window()
    _report_exceptions(window)
    _keep_responsive(window)
    window.show()
    if path:
        window.open_path(path)
    else:
        window.resume()
    application.processEvents()
    return window


def _report_exceptions(window: Window) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif not any(box.isVisible() for box in window.findChildren(QMessageBox)):  # a fault in painting recurs
            window.report_error(error)

    sys.excepthook = lambda kind, error, trace: QTimer.singleShot(0, window, lambda: report(kind, error, trace))


def _keep_responsive(window: Window) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A full collection walks every record that a job holds, stopping all threads, and could free a widget in the
    # wrong one. So only young objects are collected, often, and here.
    gc.disable()
    gc.freeze()
    timer = QTimer(window, interval=_COLLECTION_MILLISECONDS)
    timer.timeout.connect(lambda: gc.collect(1))
    timer.start()
