struct Payload { float t; };
struct Attributes { float2 uv; };
[shader("closesthit")] void shade(inout Payload payload, Attributes attributes) { payload.t = RayTCurrent(); }
[shader("intersection")] void intersect() {
    Attributes attributes = {0, 0};
    ReportHit(RayTCurrent() * 0.5, 0, attributes);  // optimized: Volatile
    ReportHit(RayTCurrent() * 0.5, 1, attributes);  // optimized: OpReportIntersection
}                                                   // optimized: OpLoad %float
                                                    // optimized: OpReportIntersection
