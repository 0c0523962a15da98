from django import forms

from lexicon_app.teams.models import Role


class InvitationForm(forms.Form):
    label = forms.CharField(label="For", max_length=100, required=False)
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.EDITOR)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=[*Role.choices, (0, "Remove")], coerce=lambda value: Role(int(value)) if int(value) else None
    )


class OverlapForm(forms.Form):
    overlap = forms.IntegerField(label="Words that get a second opinion, in percent", min_value=0, max_value=100)
