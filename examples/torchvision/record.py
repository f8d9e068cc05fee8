"""Records a small detector and some layers, whose calls then stand in for values.yaml."""

import torch
from torchvision import models, ops

import codegen

torch.manual_seed(0)
detector = models.detection.fasterrcnn_mobilenet_v3_large_320_fpn(
    weights_backbone=None,
    min_size=96,
    max_size=96,
    rpn_score_thresh=0.0,
    rpn_post_nms_top_n_test=20,
).eval()
features = torch.randn(2, 8, 12, 12, requires_grad=True)
regions = [torch.tensor([[0.5, 1.0, 7.5, 9.0]]), torch.tensor([[2.0, 2.5, 11.0, 6.0]])]

with codegen.record("detector.trace"):
    detector([torch.rand(3, 96, 96)])
    ops.DeformConv2d(8, 4, 3)(features, torch.randn(2, 18, 10, 10)).sum().backward()
    for pool in (ops.roi_pool, ops.ps_roi_pool, ops.ps_roi_align):
        pool(features, regions, 2).sum().backward()
