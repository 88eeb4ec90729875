"""Dialogs. Each gathers choices and leaves the work to a job."""
