from svmdash.ui.app.contents import View
from svmdash.ui.app.page import show_page
from svmdash.ui.views import home
from svmdash.wording import tr

VIEWS = [View("play", tr("Play"), home.playground)]

if __name__ == "__main__":
    show_page(VIEWS, home.welcome)
    home.ways_in()
