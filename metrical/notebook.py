"""How results show themselves in Jupyter."""


class Displayable:
    __slots__ = ()

    def _repr_html_(self) -> str:
        from metrical.render.jupyter import as_html

        return as_html(self)
