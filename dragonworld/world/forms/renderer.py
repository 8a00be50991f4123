from typing import Any

from django.forms.renderers import Jinja2, TemplatesSetting


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    stock = Jinja2()  # Django ships its widgets for both engines, and this one is several times faster.

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("django/forms/"):
            return self.stock.get_template(template_name)
        return super().get_template(template_name)
