from svmdash.ui.app.page import View, show_page
from svmdash.ui.views import home
from svmdash.wording import tr

show_page([View("play", tr("Play"), home.playground)], home.welcome)
home.ways_in()
