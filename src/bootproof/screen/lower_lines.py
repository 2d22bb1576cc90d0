"""Freeing the recogniser's network from the one line height that its file was exported for.

It was trained on lines 32, 48 and 64 pixels high (PaddleOCR's `MultiScaleSampler`). No weight changes.
"""

from typing import Any

from google.protobuf import descriptor_pb2, message_factory

# As much of onnx.proto as is changed; protobuf carries the rest along. The onnx package would add a second
# to every run. A field is its number, its label, and its type or message.
_FIELD = descriptor_pb2.FieldDescriptorProto
_ONE, _MANY = _FIELD.LABEL_OPTIONAL, _FIELD.LABEL_REPEATED
_MESSAGES: dict[str, dict[str, tuple[int, Any, Any]]] = {
    "Model": {"graph": (7, _ONE, "Graph")},
    "Graph": {"node": (1, _MANY, "Node"), "input": (11, _MANY, "Value"), "value_info": (13, _MANY, "Value")},
    "Node": {"op_type": (4, _ONE, _FIELD.TYPE_STRING), "attribute": (5, _MANY, "Attribute")},
    "Attribute": {"name": (1, _ONE, _FIELD.TYPE_STRING), "ints": (8, _MANY, _FIELD.TYPE_INT64)},
    "Value": {"type": (2, _ONE, "Type")},
    "Type": {"tensor_type": (1, _ONE, "Tensor")},
    "Tensor": {"shape": (2, _ONE, "Shape")},
    "Shape": {"dim": (1, _MANY, "Dimension")},
    "Dimension": {},
}
_HEIGHT = _BOTTOM = 2


def for_lower_lines_too(network: bytes) -> bytes:
    """It then takes lines of 32 pixels as well as 48, and reads those of 48 as before."""
    model = _model_class().FromString(network)
    model.graph.input[0].type.tensor_type.shape.dim[_HEIGHT].Clear()
    del model.graph.value_info[:]
    # The last three rows are averaged into one. A lower line leaves two, and padding does not count.
    (pool,) = (node for node in model.graph.node if node.op_type == "AveragePool")
    (padding,) = (attribute for attribute in pool.attribute if attribute.name == "pads")
    padding.ints[_BOTTOM] = 1
    changed: bytes = model.SerializeToString()
    return changed


def _model_class() -> Any:
    schema = descriptor_pb2.FileDescriptorProto(name="network.proto")
    for name, fields in _MESSAGES.items():
        message = schema.message_type.add(name=name)
        for field, (number, label, kind) in fields.items():
            typed = {"type_name": kind} if kind in _MESSAGES else {"type": kind}
            message.field.add(name=field, number=number, label=label, **typed)
    return message_factory.GetMessages([schema])["Model"]
