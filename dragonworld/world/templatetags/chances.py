from django import template

from dragonworld.world.chances import percent

register = template.Library()
register.filter(percent)
