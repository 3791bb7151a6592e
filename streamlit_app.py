from svmdash.ui.app.router import run_app

run_app()
