"""Progress and cancelling, the thread pool and the memory budget. Nothing here knows of SVMs."""
