import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from lexicon_app.accounts.models import LoginAttempt
from lexicon_app.teams.models import Role
from tests.lexicon_app.screens import KITCHEN, text_of

PASSWORD = "correct-horse"


def link_in(response):
    return re.search(r'id="secret-link" value="http://testserver([^"]+)"', response.content.decode())[1]


def sign_in(name, password, address="10.0.0.1"):
    return Client().post("/login/", {"username": name, "password": password}, REMOTE_ADDR=address)


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def test_an_invitation_works_once_and_not_after_it_expires_or_its_owner_leaves(bare, member, django_user_model):
    owner = member("owner", Role.OWNER)
    used, expired, orphaned = (link_in(owner.post(f"{KITCHEN}team/invite/", {"role": Role.VIEWER})) for _ in range(3))
    assert sign_up(used, "guest").url == f"{KITCHEN}review/"
    assert bare.memberships.get(user__username="guest").role == Role.VIEWER
    bare.invitations.filter(pk=bare.invitations.earliest("id").pk).update(expires_at=timezone.now())
    own = f"team/members/{bare.memberships.get(user=owner.user).pk}/"
    assert "A project needs an owner" in owner.send(own, role=0)
    member("heir", Role.OWNER)
    owner.send(own, role=0)
    assert owner.get(KITCHEN).status_code == 404
    assert [sign_up(link, "late").status_code for link in (used, expired, orphaned)] == [404] * 3
    assert not django_user_model.objects.filter(username="late").exists()


def test_an_invitation_never_lowers_a_role(bare, member):
    owner = member("owner", Role.OWNER)
    owner.post(link_in(owner.post(f"{KITCHEN}team/invite/", {"role": Role.VIEWER})))
    assert bare.memberships.get().role == Role.OWNER


def test_wrong_passwords_stop_one_address_for_a_while(django_user_model):
    django_user_model.objects.create_user("editor", password=PASSWORD)
    for _ in range(5):
        assert "Too many" not in text_of(sign_in("editor", "guess"))
    assert "Too many wrong passwords" in text_of(sign_in("editor", PASSWORD))
    LoginAttempt.objects.update(made_at=timezone.now() - timedelta(minutes=16))
    assert sign_in("editor", PASSWORD).status_code == 302
    for _ in range(6):
        sign_in("editor", "guess")
    assert sign_in("editor", PASSWORD, "10.0.0.2").status_code == 302


def test_a_password_is_changed_with_the_old_one_or_by_an_administrator_s_link(admin_client, django_user_model):
    user, client = django_user_model.objects.create_user("editor", password="old-password"), Client()
    client.force_login(user)
    for old, status in [("guess", 200), ("old-password", 302)]:
        values = {"old_password": old, "new_password1": PASSWORD, "new_password2": PASSWORD}
        assert client.post("/password/", values).status_code == status
    link, lost = link_in(admin_client.post(f"/people/{user.pk}/reset/")), Client()
    lost.post(lost.get(link).url, {"new_password1": "battery-staple", "new_password2": "battery-staple"})
    assert lost.get("/").status_code == 200
    assert client.get("/").url.startswith("/login/")
    assert "no longer works" in text_of(Client().get(link))
    assert sign_in("editor", "battery-staple").status_code == 302
