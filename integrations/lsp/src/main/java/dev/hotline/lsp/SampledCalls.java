package dev.hotline.lsp;

import com.google.gson.JsonPrimitive;
import dev.hotline.api.FileFigures;
import dev.hotline.api.MethodFigure;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.eclipse.lsp4j.CallHierarchyIncomingCall;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;

/** The call hierarchy, as the samples show it. An item's data is the key of its method. */
record SampledCalls(Shelf shelf) {
  private static final int MOST = 50;

  /** Takes a line counted from 1. */
  List<CallHierarchyItem> at(String uri, int line) {
    return shelf
        .ask(
            uri,
            (figures, page) ->
                page.sheet()
                    .methodAt(line)
                    .flatMap(
                        it -> shelf.locate(it.spot()).map(at -> itemOf(it, it.totalPercent(), at))))
        .stream()
        .toList();
  }

  List<CallHierarchyIncomingCall> callersOf(CallHierarchyItem item) {
    return callsOf(
        item, (figures, method) -> figures.callersOf(method, MOST), CallHierarchyIncomingCall::new);
  }

  List<CallHierarchyOutgoingCall> calleesOf(CallHierarchyItem item) {
    return callsOf(
        item, (figures, method) -> figures.calleesOf(method, MOST), CallHierarchyOutgoingCall::new);
  }

  private <T> List<T> callsOf(
      CallHierarchyItem item,
      BiFunction<FileFigures, MethodFigure, List<MethodFigure.Arc>> arcs,
      BiFunction<CallHierarchyItem, List<Range>, T> call) {
    String key = item.getData() instanceof JsonPrimitive data ? data.getAsString() : "";
    return shelf
        .ask(
            figures ->
                figures
                    .method(key)
                    .map(
                        method ->
                            arcs.apply(figures, method).stream()
                                .map(arc -> callOf(arc, item, call))
                                .toList()))
        .orElse(List.of());
  }

  /** An item needs a place. One with no source stays at its neighbour's, so the way leads on. */
  private <T> T callOf(
      MethodFigure.Arc arc,
      CallHierarchyItem neighbour,
      BiFunction<CallHierarchyItem, List<Range>, T> call) {
    Optional<Location> place = shelf.locate(arc.other().spot());
    CallHierarchyItem other =
        itemOf(
            arc.other(),
            arc.percent(),
            place.orElse(new Location(neighbour.getUri(), neighbour.getRange())));
    if (place.isEmpty()) {
      other.setDetail(other.getDetail() + ", no source");
    }
    return call.apply(other, shelf.locate(arc.from()).map(Location::getRange).stream().toList());
  }

  private static CallHierarchyItem itemOf(MethodFigure method, double percent, Location place) {
    CallHierarchyItem item =
        new CallHierarchyItem(
            method.name(), SymbolKind.Method, place.getUri(), place.getRange(), place.getRange());
    item.setDetail(HoverText.percent(percent));
    item.setData(method.key());
    return item;
  }
}
