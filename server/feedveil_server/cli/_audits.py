"""What `audit` and `report` have in common."""

import click

keep_authors_option = click.option(
    "--keep-authors", is_flag=True, help="Keep a file's author names, in place of pseudonyms."
)
date_order_option = click.option(
    "--day-first/--month-first", default=None, help="How to read 03/04/2026, where a file's dates do not show it."
)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
