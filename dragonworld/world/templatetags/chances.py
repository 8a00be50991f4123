from django import template

from dragonworld.world.chances import amount, percent

register = template.Library()
register.filter(amount)
register.filter(percent)
