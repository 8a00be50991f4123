"""One community: its accounts, roles, calendar, house rules, audit log and notices."""
