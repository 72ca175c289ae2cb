from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import URLPattern, URLResolver, include, path, reverse_lazy
from django.utils.translation import gettext_lazy as _

from games.views.public import person
from members.views import children, own_page, this_is_me
from pools.views import new_pool
from publishing.chat.views import chat
from publishing.static_copy import views as static_copy
from tournaments.urls import room_patterns

from .backups import views as backups
from .help import help_page
from .languages import choose_language
from .look import views as look
from .views import (
    errors,
    home,
    links,
    parents,
    people,
    restoring,
    set_up_secret,
    sign_in,
    status,
    welcome,
)

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

change_password = auth.PasswordChangeView.as_view(
    template_name="form.html",
    success_url=reverse_lazy("home"),
    title=_("Change your password"),
    extra_context={"submit": _("Save")},
)

pool_patterns: list[URLPattern | URLResolver] = [
    path("", include("pools.urls")),
    path("", include("games.urls")),
    path("", include("games.identity.urls")),
    path("", include("games.importing.urls")),
    path("", include("members.urls")),
    path("", include("publishing.urls")),
    path("", include("seasons.urls")),
    path("", include("tournaments.urls")),
    path("organizers/", people.organizers, name="organizers"),
    path("players/<id:player_id>/invite/", people.invite_player, name="invite_player"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("about/", home.about, name="about"),
    path("help/", help_page, name="help"),
    path("help/<slug:page>/", help_page, name="help_page"),
    path("language/<slug:code>/", choose_language, name="choose_language"),
    path("favicon.ico", home.favicon, name="favicon"),
    path("site.webmanifest", look.manifest, name="manifest"),
    path("look/logo.png", look.logo, name="logo"),
    path("look/colours.css", look.colours, name="colours"),
    *(
        path(f"look/icon-{side}.png", look.icon, {"side": side}, name=f"icon_{side}")
        for side in (180, *look.MANIFEST_ICONS)
    ),
    path("healthz", home.health, name="health"),
    path("sign-in/", sign_in.SignInView.as_view(), name="sign_in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign_out"),
    path("password/", change_password, name="change_password"),
    path("welcome/<slug:token>/", welcome.welcome, name="welcome"),
    path("set-up/", set_up_secret.ask, name="set_up_secret"),
    path("welcome/<slug:token>/backup/", restoring.first_upload, name="first_upload"),
    path("welcome/<slug:token>/backup/<slug:name>/", restoring.first_restore, name="first_restore"),
    path("welcome/<slug:token>/undo/", restoring.undo_restore, name="undo_restore"),
    path("club/", home.club_settings, name="club_settings"),
    path("club/new-pool/", new_pool, name="new_pool"),
    path("club/remove-demo/", home.remove_demo_club, name="remove_demo"),
    path("club/accounts/", people.accounts, name="accounts"),
    path("club/accounts/invite/", people.invite_admin, name="invite_admin"),
    path("club/accounts/<id:user_id>/", people.change_account, name="change_account"),
    path("club/links/", links.open_links, name="open_links"),
    path("club/links/<slug:seed>/", links.new_link, name="new_link"),
    path("club/publish/", static_copy.publish, name="publish"),
    path("club/publish/ratings.zip", static_copy.published_zip, name="published_zip"),
    path("club/publish/web-space/", static_copy.web_space, name="web_space"),
    path("club/chat/", chat, name="chat"),
    path("club/backups/", backups.backups, name="backups"),
    path("club/delete-backups/", backups.delete_backups, name="delete_backups"),
    path("club/restore/", restoring.upload_backup, name="upload_backup"),
    path("club/restore/<slug:name>/", restoring.restore_backup, name="restore_backup"),
    path("club/status/", status.status, name="status"),
    path("club/backups/<slug:name>/", backups.stored_backup, name="stored_backup"),
    path("me/", own_page.me, name="me"),
    path("me/forget/", this_is_me.forget_me, name="forget_me"),
    path("me/notes/<id:note_id>/dismiss/", own_page.dismiss_note, name="dismiss_note"),
    path("follow/<slug:token>/", children.follow, name="follow_child"),
    path("children/", children.children, name="children"),
    path("children/keep/", parents.keep_children, name="keep_children"),
    path("children/forget/", children.forget, name="forget_children"),
    path("room/", include(room_patterns)),
    path("players/<id:player_id>/", person, name="person"),
    path("pools/<slug:slug>/", include(pool_patterns)),
    path("admin/", admin.site.urls),
]
