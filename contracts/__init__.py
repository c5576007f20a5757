"""The types that every other layer shares: events, subjects, pages, records and errors."""
