from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.urls import reverse

from players.viewer import Viewer


def landing_page(user: User) -> str:
    """A member starts on their own page. Whoever runs a pool starts among the pools."""
    viewer = Viewer(user)
    runs_a_pool = viewer.is_admin or viewer.organized_pools
    return reverse("me" if viewer.player and not runs_a_pool else "home")


class SignInView(LoginView):
    template_name = "accounts/sign_in.html"

    def get_success_url(self) -> str:
        # The header's link names whatever page it is on, and the home page is no destination.
        wanted = self.get_redirect_url()
        if wanted and wanted != reverse("home"):
            return wanted
        assert isinstance(self.request.user, User)
        return landing_page(self.request.user)
