"""Writes the trained encoder as int8 ONNX."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from feedveil.training.network import Network

_FUSED = "com.microsoft"


class _Graph:
    """Written in ONNX Runtime's fused operators, so that speed does not hang on an optimiser recognising patterns."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: str | torch.Tensor, domain: str = "", **attributes: object) -> str:
        names = [self._name(value) for value in inputs]
        output = f"{operator}_{len(self.nodes)}"
        node = helper.make_node(operator, names, [output], output, domain=domain)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        self.nodes.append(node)
        return output

    def _name(self, value: str | torch.Tensor) -> str:
        if isinstance(value, str):
            return value
        self.weights.append(numpy_helper.from_array(value.detach().numpy(), f"weight_{len(self.weights)}"))
        return self.weights[-1].name


def export(network: Network, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(_model(network), Path(folder) / "float.onnx")
        # Seven-bit weights, since eight overflow the int8 arithmetic of processors without VNNI.
        quantize_dynamic(
            Path(folder) / "float.onnx",
            path,
            op_types_to_quantize=["MatMul", "Attention", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": TensorProto.FLOAT},
        )


def _model(network: Network) -> onnx.ModelProto:
    graph, config, embeddings = _Graph(), network.encoder.config, network.encoder.embeddings

    def add_and_norm(values: str, skip: str, norm: torch.nn.LayerNorm, bias: torch.Tensor) -> str:
        summed = graph.add("Add", graph.add("Add", values, bias), skip)
        return graph.add("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)

    positions = graph.add(
        "Slice", embeddings.position_embeddings.weight[None], torch.tensor([0, 0]), graph.add("Shape", "ids")
    )
    words = graph.add("Gather", embeddings.word_embeddings.weight, "ids")
    states = add_and_norm(words, positions, embeddings.LayerNorm, embeddings.token_type_embeddings.weight[0])
    for layer in network.encoder.encoder.layer:
        projections = (layer.attention.self.query, layer.attention.self.key, layer.attention.self.value)
        weight, bias = torch.cat([p.weight for p in projections]).T, torch.cat([p.bias for p in projections])
        attended = graph.add("Attention", states, weight, bias, domain=_FUSED, num_heads=config.num_attention_heads)
        out = layer.attention.output
        states = add_and_norm(graph.add("MatMul", attended, out.dense.weight.T), states, out.LayerNorm, out.dense.bias)
        wide = graph.add("MatMul", states, layer.intermediate.dense.weight.T)
        wide = graph.add("BiasGelu", wide, layer.intermediate.dense.bias, domain=_FUSED)
        out = layer.output
        states = add_and_norm(graph.add("MatMul", wide, out.dense.weight.T), states, out.LayerNorm, out.dense.bias)
    mean, peak = (graph.add(operator, states, axes=[1], keepdims=0) for operator in ("ReduceMean", "ReduceMax"))
    pooled = graph.add("Concat", mean, graph.add("Sub", peak, mean), axis=1)
    logits = graph.add("Gemm", pooled, network.head.weight, network.head.bias, transB=1)

    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])
    output = helper.make_tensor_value_info(logits, TensorProto.FLOAT, [1, network.head.out_features])
    return helper.make_model(
        helper.make_graph(graph.nodes, "feedveil", [ids], [output], graph.weights),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=9,
    )
